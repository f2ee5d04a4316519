<tool id="recombtools_evaluate_model" name="Evaluate" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>a method or a model of meiotic hotspots on unseen data</description>
    <macros>
        <import>macros.xml</import>
        <import>learning_macros.xml</import>
        <xml name="scheme">
            <param argument="--scheme" type="select" label="How to split the data" help="Blocks and chromosomes keep neighbours together, and need a genome.">
                <yield/>
                <option value="blocks">Long blocks of the genome</option>
                <option value="chromosomes">Whole chromosomes</option>
            </param>
            <param name="folds" type="integer" min="2" max="1000" value="5" label="Number of parts" help="Training is repeated once for each."/>
            <param argument="--shuffle-labels" type="boolean" truevalue="--shuffle-labels" falsevalue="" label="Shuffle the labels" help="A control: the figures should fall to chance."/>
        </xml>
    </macros>
    <expand macro="about">
        <edam_operation>operation_2428</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        evaluate-model
        #if $task.method in ('test_on_map', 'test_on_examples')
            --model $model_name($task.model)
        #else
            --method '$task.method'
            #if $task.scheme in ('oob', 'jackknife')
                --scheme '$task.scheme'
            #else
                --scheme '$task.scheme:$task.folds'
            #end if
            $task.shuffle_labels
        #end if
        #if $task.method == 'pstnp-svm'
            $task.paper_protocol
        #end if
        @LEARNING@
        -o '$figures' --json '$json' --plot '$plot'
        #if $predictions_wanted
            --predictions '$predictions'
        #end if
    ]]></command>
    <inputs>
        <conditional name="task">
            <param argument="--method" type="select" label="What to evaluate">
                <expand macro="method_options"/>
                <option value="test_on_map">A trained break-map model, against a measured map</option>
                <option value="test_on_examples">A trained model, on hot and cold examples</option>
            </param>
            <expand macro="when_landscape">
                <expand macro="scheme">
                </expand>
            </expand>
            <expand macro="when_orf_context">
                <expand macro="scheme">
                </expand>
            </expand>
            <expand macro="when_rf_dymhc">
                <expand macro="scheme">
                    <option value="kfold" selected="true">Random folds</option>
                    <option value="jackknife">Jackknife: leave one out (slow)</option>
                    <option value="oob">Out-of-bag (forests only)</option>
                </expand>
            </expand>
            <expand macro="when_pstnp_svm">
                <expand macro="scheme">
                    <option value="kfold" selected="true">Random folds</option>
                    <option value="jackknife">Jackknife: leave one out (slow)</option>
                </expand>
                <param argument="--paper-protocol" type="boolean" truevalue="--paper-protocol" falsevalue="" label="Also repeat the evaluation of the PSTNP-SVM paper" help="For comparison only: it lets test sequences into training, and is marked LEAKY in the output."/>
            </expand>
            <expand macro="when_custom">
                <expand macro="scheme">
                    <option value="kfold" selected="true">Random folds</option>
                    <option value="jackknife">Jackknife: leave one out (slow)</option>
                    <option value="oob">Out-of-bag (forests only)</option>
                </expand>
            </expand>
            <when value="test_on_map">
                <conditional name="model">
                    <expand macro="model_source">
                        <expand macro="option_yeast"/>
                    </expand>
                    <when value="history">
                        <expand macro="model_file"/>
                    </when>
                    <when value="yeast"/>
                </conditional>
                <expand macro="genome"/>
                <expand macro="maps"/>
            </when>
            <when value="test_on_examples">
                <conditional name="model">
                    <expand macro="model_source">
                        <expand macro="options_papers"/>
                    </expand>
                    <when value="history">
                        <expand macro="model_file"/>
                    </when>
                    <when value="rf-dymhc"/>
                    <when value="pstnp-svm"/>
                </conditional>
                <expand macro="examples"/>
            </when>
        </conditional>
        <param name="predictions_wanted" type="boolean" label="Also write every held-out prediction"/>
        <expand macro="limits"/>
        <expand macro="seed"/>
    </inputs>
    <outputs>
        <data name="figures" format="tabular" label="${tool.name} on ${on_string}: figures"/>
        <data name="plot" format="png" label="${tool.name} on ${on_string}: plot"/>
        <data name="json" format="json" label="${tool.name} on ${on_string}: JSON"/>
        <data name="predictions" format="tabular" label="${tool.name} on ${on_string}: predictions">
            <filter>predictions_wanted</filter>
        </data>
        <expand macro="curve_output"/>
    </outputs>
    <tests>
        <test expect_num_outputs="5">
            <conditional name="task">
                <param name="method" value="custom"/>
                <conditional name="examples">
                    <param name="kind" value="sequences"/>
                    <param name="hot" value="hot.fa" ftype="fasta"/>
                    <param name="cold" value="cold.fa" ftype="fasta"/>
                </conditional>
                <param name="features" value="nc,dnc"/>
                <param name="classifier" value="lda"/>
                <param name="select" value="ifs"/>
                <param name="folds" value="3"/>
            </conditional>
            <param name="predictions_wanted" value="true"/>
            <output name="figures">
                <assert_contents>
                    <has_text_matching expression="model\tall\tauroc\t(0\.[6-9]|1)"/>
                    <has_text text="gc_baseline"/>
                </assert_contents>
            </output>
            <output name="plot">
                <assert_contents>
                    <has_image_width width="1440"/>
                </assert_contents>
            </output>
            <output name="predictions">
                <assert_contents>
                    <has_text text="truth"/>
                </assert_contents>
            </output>
            <output name="curve">
                <assert_contents>
                    <has_n_lines n="61"/>
                </assert_contents>
            </output>
        </test>
        <test expect_failure="true">
            <conditional name="task">
                <param name="method" value="test_on_map"/>
                <conditional name="model">
                    <param name="source" value="yeast"/>
                </conditional>
                <conditional name="genome">
                    <param name="source" value="history"/>
                    <param name="fasta" value="chrI.fa.gz" ftype="fasta.gz"/>
                </conditional>
                <param name="hotspots" value="hotspots.bed" ftype="bed"/>
            </conditional>
            <assert_stderr>
                <has_text text="the model was trained on"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Measures how well a method predicts data that it has not seen. The data is split into parts, and each part is predicted
by a model trained on the others. A trained model can be tested too, but not on its own training data.

**Reading the figures**

- **sn**, **sp**, **acc**: the share of hot, of cold and of all rows that are called right. **mcc** is 0 at chance.
- **auroc**: 0.5 at chance, 1 when perfect.
- **ap** (average precision): the figure to watch for a map, where hotspots are rare. At chance it equals their share.
- **rho_1kb**, **rho_5kb**: rank correlation of predicted and measured strength.
- **gc_baseline**: the same figures from GC content alone. A useful model beats them.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
