<macros>
    <!-- What Train a model and Evaluate have in common. -->
    <xml name="maps">
        <param argument="--hotspots" type="data" format="bed,encodepeak" multiple="true" label="Measured hotspot maps" help="BED with each hotspot's strength in column 5, or narrowPeak. Without strengths, only positions are learnt."/>
        <param argument="--strength-column" type="integer" min="4" optional="true" label="Column of the strength, if it is elsewhere"/>
    </xml>
    <xml name="steps">
        <param argument="--steps" type="integer" min="1" optional="true" label="Training steps" help="Empty suits the size of the map. A yeast genome takes about three minutes."/>
    </xml>
    <xml name="classes" tokens="format,help">
        <param argument="--hot" type="data" format="@FORMAT@" label="Hot examples" help="@HELP@"/>
        <param argument="--cold" type="data" format="@FORMAT@" label="Cold examples" help="Galaxy fills both boxes with the newest dataset: check them."/>
    </xml>
    <xml name="examples">
        <conditional name="examples">
            <param name="kind" type="select" label="The examples are">
                <option value="sequences" selected="true">Sequences, or tables of their features</option>
                <option value="intervals">Regions of a genome (BED)</option>
            </param>
            <when value="sequences">
                <expand macro="classes" format="fasta,fasta.gz,tabular" help="FASTA, or the output of Sequence features."/>
            </when>
            <when value="intervals">
                <expand macro="classes" format="bed" help="Each is read on its own strand."/>
                <expand macro="genome"/>
            </when>
        </conditional>
    </xml>
    <xml name="selection">
        <param argument="--select" type="select" optional="true" label="Incremental feature selection" help="Finds how many of the best-ranked features to keep. It is slow.">
            <option value="ifs">Over all features</option>
            <option value="ifs-family">Family by family</option>
        </param>
    </xml>
    <xml name="method_options">
        <option value="landscape" selected="true">A break map, from a genome and measured hotspots (recommended)</option>
        <option value="orf-context">Hot or cold genes, with the genome around them</option>
        <option value="rf-dymhc">Hot or cold sequences: RF-DYMHC</option>
        <option value="pstnp-svm">Hot or cold sequences: PSTNP-SVM</option>
        <option value="custom">Hot or cold sequences: my own features and classifier</option>
    </xml>
    <xml name="when_landscape">
        <when value="landscape">
            <expand macro="genome"/>
            <expand macro="maps"/>
            <expand macro="steps"/>
            <yield/>
        </when>
    </xml>
    <xml name="when_orf_context">
        <when value="orf-context">
            <expand macro="genome"/>
            <expand macro="classes" format="bed" help="Genes, each with its strand."/>
            <expand macro="maps"/>
            <expand macro="steps"/>
            <yield/>
        </when>
    </xml>
    <xml name="when_rf_dymhc">
        <when value="rf-dymhc">
            <expand macro="examples"/>
            <param argument="--trees" type="integer" min="1" max="10000" value="1000" label="Trees"/>
            <yield/>
        </when>
    </xml>
    <xml name="when_pstnp_svm">
        <when value="pstnp-svm">
            <expand macro="examples"/>
            <expand macro="selection"/>
            <yield/>
        </when>
    </xml>
    <xml name="when_custom">
        <when value="custom">
            <expand macro="examples"/>
            <expand macro="features" optional="true" first_chosen="false">
                <option value="pstnp">Position-specific triplet propensity</option>
            </expand>
            <param argument="--classifier" type="select" label="Classifier" help="With tables as examples, choose no features above: the tables' own are used.">
                <option value="forest" selected="true">Random forest</option>
                <option value="svm">Support vector machine, tuned by grid search</option>
                <option value="knn">Nearest neighbours</option>
                <option value="adaboost">AdaBoost</option>
                <option value="lda">Linear discriminant</option>
            </param>
            <expand macro="selection"/>
            <yield/>
        </when>
    </xml>
    <xml name="seed">
        <param argument="--seed" type="integer" min="0" value="1" label="Random seed" help="The same seed gives the same result."/>
    </xml>
    <token name="@LEARNING@"><![CDATA[
        #if $task.method in ('landscape', 'orf-context', 'test_on_map')
            --genome $genome_path($task.genome)
            #for $map in $task.hotspots
                --hotspots '$map'
            #end for
            $optional('--strength-column', $task.strength_column)
        #else
            --hot '$task.examples.hot' --cold '$task.examples.cold'
            #if $task.examples.kind == 'intervals'
                --genome $genome_path($task.examples.genome)
            #end if
        #end if
        #if $task.method in ('landscape', 'orf-context')
            $optional('--steps', $task.steps)
        #end if
        #if $task.method == 'orf-context'
            --hot '$task.hot' --cold '$task.cold'
        #elif $task.method == 'rf-dymhc'
            --trees $task.trees
        #elif $task.method == 'custom'
            --classifier '$task.classifier'
            #for $family in $task.features.value or []
                --features '$family'
            #end for
        #end if
        #if $task.method in ('pstnp-svm', 'custom') and $task.select
            --select '$task.select' --curve '$curve'
        #end if
        @LIMITS@
        --seed $seed
        @THREADS@
    ]]></token>
    <xml name="curve_output">
        <data name="curve" format="tabular" label="${tool.name} on ${on_string}: selection curve">
            <filter>task.get('select')</filter>
        </data>
    </xml>
</macros>
