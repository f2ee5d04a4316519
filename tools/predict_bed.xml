<tool id="recombtools_predict_bed" name="Score regions" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>or sequences as meiotic hotspots or coldspots</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="about">
        <edam_operation>operation_2995</edam_operation>
    </expand>
    <command detect_errors="exit_code"><![CDATA[
        @FUNCTIONS@
        predict-bed @ROWS@
        #if $rows.kind == 'intervals'
            --upstream $rows.upstream --flank $rows.flank
        #end if
        --model $model_name($model)
        $optional('--min-ri', $cut_offs.min_ri)
        $optional('--min-probability', $cut_offs.min_probability)
        -o '$bed' --tsv '$table'
        @THREADS@
    ]]></command>
    <inputs>
        <expand macro="rows">
            <param argument="--upstream" type="integer" min="0" max="1000000" value="0" label="Also score this far upstream (bp)" help="A gene's breaks lie in its promoter: with the yeast model, try 500. Needs a strand on every row."/>
            <param argument="--flank" type="integer" min="0" max="1000000" value="0" label="Also score this far on both sides (bp)"/>
        </expand>
        <conditional name="model">
            <expand macro="model_source">
                <expand macro="option_yeast"/>
                <option value="yeast-orf">yeast-orf: hot or cold gene (needs genes with strands, and a genome)</option>
                <expand macro="options_papers"/>
            </expand>
            <when value="history">
                <expand macro="model_file"/>
            </when>
            <when value="yeast"/>
            <when value="yeast-orf"/>
            <when value="rf-dymhc"/>
            <when value="pstnp-svm"/>
        </conditional>
        <section name="cut_offs" title="Cut-off: probability for break maps, reliability index for other models" expanded="false">
            <expand macro="min_probability"/>
            <expand macro="min_ri"/>
        </section>
    </inputs>
    <outputs>
        <data name="bed" format="bed" label="${tool.name} on ${on_string}: BED">
            <actions>
                <conditional name="rows.kind">
                    <when value="intervals">
                        <expand macro="copy_dbkey" genome="rows.genome"/>
                    </when>
                </conditional>
            </actions>
        </data>
        <data name="table" format="tabular" label="${tool.name} on ${on_string}: table"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <conditional name="rows">
                <param name="kind" value="intervals"/>
                <param name="file" value="chrI_genes.gff3" ftype="gff3"/>
                <conditional name="genome">
                    <param name="source" value="history"/>
                    <param name="fasta" value="chrI.fa.gz" ftype="fasta.gz" dbkey="sacCer3"/>
                </conditional>
                <param name="upstream" value="500"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="yeast"/>
            </conditional>
            <output name="bed">
                <metadata name="dbkey" value="sacCer3"/>
                <assert_contents>
                    <has_n_lines n="94"/>
                    <has_text text="CDC19"/>
                </assert_contents>
            </output>
            <output name="table">
                <assert_contents>
                    <has_text_matching expression="CDC19\thot\t0\.\d+"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="2">
            <conditional name="rows">
                <param name="kind" value="sequences"/>
                <param name="file" value="hot.fa" ftype="fasta"/>
            </conditional>
            <conditional name="model">
                <param name="source" value="history"/>
                <param name="file" value="example.model" ftype="zip"/>
            </conditional>
            <output name="bed">
                <assert_contents>
                    <has_n_columns n="9"/>
                </assert_contents>
            </output>
            <output name="table">
                <assert_contents>
                    <has_text_matching expression="\thot\t0\.\d+\t\d+"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Gives each sequence, region or gene a hotspot probability and a label: hot, cold or neither. Rows keep their order and
names. A row that is too short or mostly N gets NA.

With the **yeast** model, a row's probability is that of its hottest 50 bp, and its strength is the number of breaks
expected in it, where an average 50 bp has 1. To ask whether a gene lies in a hot or a cold part of the genome, choose
**yeast-orf**. The reliability index (ri) runs from 0, a toss-up, to 10.

@BREAKS@
    ]]></help>
    <expand macro="citations"/>
</tool>
